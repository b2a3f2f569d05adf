"""What CLDR does not say: which zones matter most, and the large cities that name no zone.

A name that covers several zones, such as Eastern Time, means the one that comes first here.
"""

CITIES = {
    "America/New_York": "NYC, New York City, Washington DC, Boston, Philadelphia, Atlanta, Miami, "
    "Charlotte, Orlando, Tampa, Baltimore, Pittsburgh, Cleveland, Columbus",
    "America/Los_Angeles": "LA, San Francisco, San Diego, Seattle, Sacramento, Las Vegas, "
    "California, サンフランシスコ, シアトル, 旧金山, 舊金山, 西雅图, 西雅圖",
    "America/Chicago": "Houston, Dallas, Austin, San Antonio, Minneapolis, St Louis, Kansas City, "
    "Nashville, New Orleans, Milwaukee",
    "America/Denver": "Salt Lake City, Albuquerque",
    "UTC": "",
    "Europe/London": "UK, England, Scotland, Wales, Manchester, Birmingham, Glasgow, Edinburgh, "
    "Leeds, Liverpool",
    "Europe/Paris": "Marseille, Lyon, Toulouse",
    "Europe/Berlin": "Hamburg, Munich, München, Cologne, Köln, Frankfurt, Stuttgart",
    "Asia/Shanghai": "Beijing, Guangzhou, Shenzhen, Chengdu, Chongqing, Tianjin, Wuhan, Xi'an, "
    "Hangzhou, Nanjing, Suzhou, Dongguan, Foshan, Shenyang, Harbin, Qingdao, Zhengzhou, Changsha, "
    "北京, 广州, 廣州, 深圳, 成都, 重庆, 重慶, 天津, 武汉, 武漢, 西安, 杭州, 南京, 苏州, 蘇州",
    "Asia/Tokyo": "Osaka, Yokohama, Nagoya, Sapporo, Fukuoka, Kobe, Kyoto, Sendai, Hiroshima, "
    "大阪, 横浜, 名古屋, 札幌, 福岡, 神戸, 京都, 仙台, 広島, 沖縄",
    "Asia/Taipei": "Kaohsiung, Taichung, Tainan, 臺北, 臺灣, 新北, 高雄, 台中, 臺中, 台南, 臺南",
    "Asia/Seoul": "Korea, Busan, Incheon, Daegu, 서울",
    "Asia/Kolkata": "Mumbai, Bombay, Delhi, New Delhi, Bengaluru, Bangalore, Chennai, Hyderabad, "
    "Ahmedabad, Pune, Surat, Jaipur, Lucknow",
    "Asia/Singapore": "",
    "Asia/Jakarta": "Surabaya, Bandung, Medan",
    "Asia/Manila": "Quezon City, Cebu, Davao",
    "Australia/Sydney": "Canberra, ACT",
    "America/Sao_Paulo": "Rio de Janeiro, Brasília, Belo Horizonte, Salvador, Porto Alegre, "
    "Curitiba",
    "America/Mexico_City": "Guadalajara, Puebla",
    "America/Toronto": "Montreal, Ottawa, Quebec",
    "Europe/Moscow": "Saint Petersburg, St Petersburg, Kazan, Москва",
    "Europe/Istanbul": "Ankara, Izmir",
    "Europe/Athens": "",
    "Africa/Lagos": "Abuja, Kano, Ibadan",
    "Pacific/Auckland": "Wellington, Christchurch",
    "Asia/Bangkok": "",
    "Asia/Ho_Chi_Minh": "Hanoi",
    "Asia/Karachi": "Lahore, Islamabad, Faisalabad",
    "Asia/Dhaka": "Chittagong",
    "Asia/Dubai": "UAE, Abu Dhabi",
    "Asia/Riyadh": "Jeddah, Mecca",
    "Asia/Tehran": "Mashhad, Isfahan",
    "Asia/Jerusalem": "Tel Aviv",
    "Asia/Almaty": "Astana",
    "Asia/Makassar": "Bali, Denpasar, バリ",
    "Africa/Cairo": "Alexandria, Giza",
    "Africa/Johannesburg": "Cape Town, Durban, Pretoria",
    "Africa/Nairobi": "Mombasa",
    "Africa/Maputo": "",
    "Africa/Kinshasa": "",
    "Africa/Douala": "Yaoundé",
    "Europe/Madrid": "Barcelona, Seville",
    "Europe/Rome": "Milan, Naples, Turin",
    "Europe/Lisbon": "Porto",
    "Africa/Casablanca": "Rabat",
    "Europe/Amsterdam": "Rotterdam",
    "Europe/Zurich": "Geneva, Bern",
    "Europe/Warsaw": "Kraków",
    "Europe/Kyiv": "Kharkiv, Odesa, Lviv",
    "America/Argentina/Buenos_Aires": "",
    "America/Bogota": "Medellín, Cali",
    "America/Guayaquil": "Quito",
    "America/Santiago": "",
    "America/Manaus": "",
    "America/Edmonton": "Calgary",
    "America/Halifax": "",
    "America/Phoenix": "Arizona, Tucson",
    "America/Anchorage": "",
    "Pacific/Honolulu": "",
    "Australia/Adelaide": "",
    "Asia/Ulaanbaatar": "",
    "Pacific/Port_Moresby": "",
}
